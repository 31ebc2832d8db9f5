import { element } from './page.js';

const choice = document.getElementById('nodes');
const hint = document.getElementById('one-node');
let ports = [];
let turn = 0;

choice.addEventListener('change', (event) => sessionStorage.setItem('node', event.target.value));

/** On another server than the launcher's no node is listed, and there is only this one. */
export function showNodes(running) {
  const listed = running.length ? running.map(String) : [location.port];
  if (listed.join() === ports.join()) return;
  ports = listed;
  const options = ports.map((port) => [port, port]);
  if (ports.length > 1) options.unshift(['each', 'Each in turn']);
  choice.replaceChildren(...options.map(([value, text]) =>
    element('label', {}, element('input', { type: 'radio', name: 'node', value, autocomplete: 'off' }), text)));
  const inputs = [...choice.querySelectorAll('input')];
  (inputs.find((input) => input.value === sessionStorage.node) ?? inputs[0]).checked = true;
  hint.hidden = running.length !== 1;
  hint.querySelector('code').textContent = `sample-war/run ${running[0] + 1}`;
}

export function nextNode() {
  const chosen = choice.querySelector(':checked').value;
  const url = new URL('.', location.href);
  url.port = chosen === 'each' ? ports[turn++ % ports.length] : chosen;
  return url;
}
