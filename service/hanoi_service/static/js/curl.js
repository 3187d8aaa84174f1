// A request as a POSIX shell command.

import { currentKey } from "./key.js";

const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** `upload` names a file to send as the body, and `saveAs` a file for the answer. */
export function curlCommand({ url, body, upload, saveAs }) {
  const parts = [`curl ${quoted(location.origin + url)}`];
  if (currentKey()) parts.push('-H "Authorization: Bearer $HANOI_API_KEY"');
  if (body) parts.push(`-H 'Content-Type: application/json' -d ${quoted(JSON.stringify(body))}`);
  if (upload) parts.push(`-H 'Content-Type: text/plain' --data-binary ${quoted(`@${upload}`)}`);
  if (saveAs) parts.push(`--fail --compressed -o ${quoted(saveAs)}`);
  return parts.join(" \\\n  ");
}
