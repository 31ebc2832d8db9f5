import { say } from './page.js';

/** The windows that a form's own numbers can have, each with the most submissions that Weir allows in it. */
const WINDOWS = [
  { value: '10s', seconds: 10, words: 'in 10 seconds', most: 100 },
  { value: '1m', seconds: 60, words: 'a minute', most: 600 },
  { value: '10m', seconds: 600, words: 'in 10 minutes', most: 1000 },
  { value: '1h', seconds: 3600, words: 'an hour', most: 1000 },
  { value: '1d', seconds: 86400, words: 'a day', most: 1000 },
];
const HIGHEST_CAP = 10000;

export function inWords(limits) {
  return limits.map(({ quota, seconds }) => `${quota} ${WINDOWS.find((each) => each.seconds === seconds).words}`).join(' and ');
}

export function offerWindows(select) {
  select.append(...WINDOWS.map(({ value, words }) => new Option(words, value)));
  select.value = '1m';
}

/** Returns the fields as settings, such as "custom 10/1m", or null after it has said beside a field what is wrong. */
export function customSettings({ limit, window, cap }) {
  const { most, words } = WINDOWS[window.selectedIndex];
  const quota = wholeNumber(limit, most, words);
  const capped = cap?.value.trim() && wholeNumber(cap, HIGHEST_CAP, 'a minute');
  if (quota === null || capped === null) return null;
  return `custom ${quota}/${window.value}${capped ? ` cap ${capped}/1m` : ''}`;
}

export function clearProblems(form) {
  form.querySelectorAll('[aria-invalid=true]').forEach((field) => showProblem(field, ''));
}

function wholeNumber(field, most, per) {
  const number = /^\s*\d+\s*$/.test(field.value) ? Number(field.value) : 0;
  if (number >= 1 && number <= most) return number;
  showProblem(field, `Enter 1 to ${most} ${per}, in digits only.`);
  return null;
}

function showProblem(field, text) {
  field.ariaInvalid = text !== '';
  say(field.form.querySelector(`[data-problem=${field.name}]`), text, 'bad');
}
