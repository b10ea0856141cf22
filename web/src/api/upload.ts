/** Sending a file, with progress, which `fetch` can't report. */

import { Refused } from "./client.ts";

export function upload<Answer>(
  url: string,
  file: Blob,
  onProgress: (part: number) => void = () => {},
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const cutOff = {
      code: "unavailable",
      detail: "The upload was cut off, or is over the limit. Nothing was kept.",
    } as const;
    request.open("POST", url);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onload = () =>
      request.status === 200 ? resolve(request.response) : reject(new Refused(request.response ?? cutOff));
    request.onerror = () => reject(new Refused(cutOff));
    request.send(file);
  });
}
