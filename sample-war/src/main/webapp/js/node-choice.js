import { element } from './page.js';

const choice = document.getElementById('nodes');
const hint = document.getElementById('one-node');
let ports = [];
let turn = 0;

/** On another server than the launcher's no node is listed, and there is only this one. */
export function showNodes(running) {
  const listed = running.length ? running.map(String) : [location.port];
  if (listed.join() === ports.join()) return;
  const chosen = ports.length > 1 && choice.querySelector(':checked').value;
  ports = listed;
  const options = ports.map((port) => [port, port]);
  if (ports.length > 1) options.unshift(['each', 'Each in turn']);
  choice.replaceChildren(...options.map(([value, text]) =>
    element('label', {}, element('input', { type: 'radio', name: 'node', value }), text)));
  const inputs = [...choice.querySelectorAll('input')];
  (inputs.find((input) => input.value === chosen) ?? inputs[0]).checked = true;
  hint.hidden = running.length !== 1;
  hint.querySelector('code').textContent = `sample-war/run ${running[0] + 1}`;
}

export function nextNode() {
  const chosen = choice.querySelector(':checked').value;
  const url = new URL('.', location.href);
  url.port = chosen === 'each' ? ports[turn++ % ports.length] : chosen;
  return url;
}
