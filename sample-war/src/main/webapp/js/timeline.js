import { call, duration, element } from './page.js';

const form = document.getElementById('timeline');
const error = document.getElementById('timeline-error');
let latest = 0;

export function startTimeline() {
  form.addEventListener('change', draw);
  form.addEventListener('submit', (event) => event.preventDefault());
  draw();
}

async function draw() {
  const mine = ++latest;
  const millis = form.elements.millis.value;
  const lanes = [...form.querySelectorAll('.lane')];
  const results = await Promise.allSettled(lanes.map(({ dataset }) => {
    const settings = dataset.settings === 'custom' ? `custom ${form.elements.custom.value}` : dataset.settings;
    return call(`api/site/timeline?${new URLSearchParams({ settings, millis })}`);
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
