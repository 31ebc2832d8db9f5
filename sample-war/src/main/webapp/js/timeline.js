import { call, duration, element } from './page.js';
import { clearProblems, customSettings, offerWindows } from './rates.js';

const form = document.getElementById('timeline');
const error = document.getElementById('timeline-error');
let latest = 0;

/** The page keeps the choices itself, since the browser would put them back only after the first drawing. */
export function startTimeline() {
  offerWindows(form.elements.window);
  new URLSearchParams(sessionStorage.timeline).forEach((value, name) => {
    form.elements[name].value = value;
  });
  form.addEventListener('change', draw);
  form.addEventListener('submit', (event) => event.preventDefault());
  draw();
}

async function draw() {
  const mine = ++latest;
  sessionStorage.timeline = new URLSearchParams(new FormData(form));
  clearProblems(form);
  const millis = form.elements.millis.value;
  const lanes = [...form.querySelectorAll('.lane')];
  const results = await Promise.allSettled(lanes.map(({ dataset }) => {
    const settings = dataset.settings === 'custom' ? customSettings(form.elements) : dataset.settings;
    return settings && call(`api/site/timeline?${new URLSearchParams({ settings, millis })}`);
  }));
  if (mine !== latest) return;
  results.forEach((result, index) => drawLane(lanes[index], result.value ?? [], millis / 1000));
  error.textContent = results.find((result) => result.reason)?.reason.message ?? '';
  form.querySelectorAll('.axis span').forEach((mark, quarter) => {
    mark.textContent = `${(quarter * 30 * millis) / 1000} s`;
  });
}

function drawLane(lane, waits, secondsApart) {
  const passedAt = waits.flatMap((wait, press) => (wait ? [] : press * secondsApart));
  const presses = lane.querySelector('.presses');
  presses.replaceChildren(...waits.map((wait, press) => element('i', {
    className: wait ? '' : 'pass',
    title: `At ${press * secondsApart} s: ${wait ? `429, wait ${duration(wait)}` : 'passes'}`,
  })));
  presses.ariaLabel = waits.length ? `The first passes are at ${passedAt.slice(0, 10).join(', ')} seconds` : 'No result';
  lane.querySelector('.total').replaceChildren(...(waits.length ? [element('b', {}, passedAt.length), ' pass'] : []));
}
