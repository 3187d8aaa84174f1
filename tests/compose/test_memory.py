"""Heavy loads together, on an API in a container with its limit of a gigabyte."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from tests.compose.project import Project, inspect
from tests.e2e.launching import output
from tests.support.stack import eventually

KEYS = [{"Authorization": f"Bearer {key}"} for key in ("one", "two")]
LONG_ROWS = {
    "kind": "solutions",
    "variant": "cyclic",
    "pegs": 4,
    "disks": 12,
    "min_length": 3376,
    "max_length": 3376,
}
STREAM = {"pegs": 10, "disks": 6, "min_length": 13, "limit": 20_000_000, "format": "text"}
WIDE_REPLY = json.dumps(
    {"disks": 3, "extract": True, "moves": "# 😀\n" + "AB\nBA\n" * 6_100_000}, ensure_ascii=False
).encode()


def test_pages_streams_a_large_answer_and_counts_all_succeed_together(images):
    with Project(**images, HANOI_API_KEYS="one,two") as project:
        project.up("--build")

        def answer(method, path, key, read=lambda response: json.loads(response.read()), **options):
            """It is asked again while the service says that it is busy."""

            def attempt():
                with project.client.stream(method, path, headers=key, **options) as response:
                    assert response.status_code in (200, 202, 503), response.read()
                    return response.status_code != 503 and read(response)

            return eventually(attempt, 300, pause=0.5)

        def result_path(key):
            job = answer("POST", "/v1/jobs", key, json=LONG_ROWS)
            path = f"/v1/jobs/{job['id']}"
            eventually(lambda: answer("GET", path, key)["status"] == "succeeded", 300, pause=0.5)
            return job["result"]

        def count_lines(response):
            return sum(block.count(b"\n") for block in response.iter_raw())

        results = list(map(result_path, KEYS))
        plain = [key | {"Accept-Encoding": "identity"} for key in KEYS]
        with ThreadPoolExecutor(30) as pool:
            streams = [
                pool.submit(
                    answer,
                    "GET",
                    "/v1/solutions",
                    key,
                    count_lines,
                    params=STREAM | {"target": target},
                )
                for target, key in zip("EFGHIJ", cycle(plain))
            ]
            pages = [
                pool.submit(
                    answer, "GET", f"{results[n % 2]}?limit=10&offset={10**160}", KEYS[n % 2]
                )
                for n in range(12)
            ]
            streams[0].result()
            verdict = pool.submit(answer, "POST", "/v1/verify", KEYS[0], content=WIDE_REPLY)
            count = pool.submit(
                answer, "GET", "/v1/solutions/count?variant=tricolor&disks=9&slack=12", KEYS[1]
            )
            assert [each.result() for each in streams] == [STREAM["limit"]] * 6
            assert len({json.dumps(each.result()["items"]) for each in pages}) == 1
            assert verdict.result()["length"] == 12_200_000
            assert count.result()["count"] == "13045223685184"

        (api,) = project.containers("api")
        assert not project.log(api, message="died") and not inspect(api)["State"]["OOMKilled"]
        peaks = output("docker", "exec", api, "sh", "-c", "grep -h VmHWM /proc/[0-9]*/status")
        kibibytes = sum(int(line.split()[1]) for line in peaks.splitlines())
        print(f"The processes' peaks add up to {kibibytes >> 10} MiB.")
        assert kibibytes < 1 << 20
