// Quality: a cross-validation, or the live version's score on test files.

import { call } from "../api.js";
import { clone, dated, element, setText } from "../dom.js";
import { follow, isUnfinished, isValidation, recentJobs } from "../jobs.js";
import { action } from "../notices.js";
import { takeFiles } from "../parts/files.js";
import { reportPanel } from "../parts/report.js";
import { keepTestFile, scoreFile, testFiles } from "../parts/test-files.js";
import { plain } from "../wording.js";

const JOBS_SEARCHED = 30;

export function qualityView(domain, signal) {
  const parts = clone("quality");
  const reports = new Map(); // By the caption that chooses each.
  let [scoring, validating] = [Promise.resolve(), null];

  const show = () => parts.report.replaceChildren(reportPanel(domain, signal, reports.get(parts.which.value)));
  const add = (caption, entry, { choose }) => {
    if (!reports.has(caption)) parts.which.add(new Option(caption, caption));
    reports.set(caption, entry);
    parts.which.parentElement.hidden = reports.size < 2;
    // A report that is being worked in stays.
    if (reports.size > 1 && (!choose || parts.report.querySelector(".editor"))) return;
    parts.which.value = caption;
    show();
  };
  const addFile = (name, report) =>
    add(name, { report, basis: `for version ${report.version} on ${name}` }, { choose: true });
  const addValidation = ({ result, created_at }, options) => {
    const basis = `in the cross-validation of ${dated(created_at)}`;
    add("Cross-validation", { report: result, basis, ofStored: true }, options);
  };
  const refuse = (message) => parts.refusals.append(element("p", { className: "caution bad" }, message));

  const watch = async (started) => {
    const onNews = (job) => {
      validating = isUnfinished(job) ? job : null;
      parts.validation.hidden = !validating;
      parts.validationProgress.value = job.progress;
      setText(parts.stage, `Cross-validating: ${job.stage}`);
    };
    const job = await follow(started, onNews, signal);
    if (job.result) addValidation(job, { choose: true });
    else if (job.status === "failed") refuse(`The cross-validation failed. ${plain(job.error)}`);
  };
  const score = async (file) => {
    parts.scoring.hidden = false;
    parts.scored.textContent = `Scoring ${file.name}…`;
    try {
      const report = await scoreFile(domain, file);
      keepTestFile(domain, file, report);
      addFile(file.name, report);
    } catch (error) {
      refuse(`${file.name} cannot be scored.\n${error.message}`);
    }
    parts.scoring.hidden = true;
  };

  parts.title.textContent = `Quality of ${domain.name}`;
  parts.which.onchange = show;
  parts.validate.onclick = action(async () => {
    parts.refusals.replaceChildren();
    if (!validating) watch(await domain.inTurn(() => call("POST", domain.path("/cross-validate"))));
  });
  parts.stop.onclick = action(() => call("DELETE", `jobs/${validating.job_id}`));
  takeFiles(parts.file, parts.root, (files) => {
    parts.refusals.replaceChildren();
    for (const file of files) scoring = scoring.then(() => score(file));
  });
  for (const [name, { report }] of testFiles(domain)) if (report) addFile(name, report);
  recentJobs(domain.name, JOBS_SEARCHED).then((jobs) => {
    const validations = jobs.filter(isValidation);
    const finished = validations.find((job) => job.result);
    if (finished && !reports.has("Cross-validation")) addValidation(finished, { choose: false });
    if (isUnfinished(validations[0]) && !validating) return watch(validations[0]);
  });
  return parts.root;
}
