"""Each route's request and answer. The command line and the OpenAPI document use them too.

`checked` is a request's fields once each has been validated. An `about_...` function gathers the
values that an answer schema dumps. An *echo* is a request repeated in its answer with the defaults
filled in: `disks=3` comes back with its `pegs`, `labels` and `goal`.
"""
