// The banner that follows a job.

import { call } from "../api.js";
import { listItems } from "../dom.js";

const [banner, stage, meter, warnings] = ["", "-stage", "-progress", "-warnings"].map((suffix) =>
  document.getElementById(`training${suffix}`),
);

export const isUnfinished = (job) => job.status === "queued" || job.status === "running";

/** Gives the job once it has ended, well or badly. */
export async function follow(job) {
  banner.dataset.domain = job.domain;
  warnings.replaceChildren(...listItems(job.warnings));
  try {
    while (isUnfinished(job)) {
      banner.hidden = meter.hidden = false;
      stage.textContent = `${job.domain}: ${job.stage}`;
      meter.value = job.progress;
      await new Promise((resolve) => setTimeout(resolve, 250));
      job = await call("GET", `jobs/${job.job_id}`).catch((error) => {
        if (![429, 503].includes(error.status)) throw error;
        return { ...job, stage: "waiting for the service" };
      });
    }
  } finally {
    meter.hidden = true;
    banner.hidden = job.version === null;
    stage.textContent = `Version ${job.version} of ${job.domain} is ready.`;
  }
  return job;
}

export function succeeded(job) {
  if (job.status !== "succeeded") throw new Error(`The job ended as ${job.status}. ${job.error ?? ""}`);
  return job;
}

/** What was said of another domain's finished job goes. */
export function clearProgress(name) {
  if (meter.hidden && banner.dataset.domain !== name) banner.hidden = true;
}
