import { startApiPanel } from './api-panel.js';
import { FormCard } from './form-card.js';
import { nextNode, showNodes } from './node-choice.js';
import { call } from './page.js';
import { addToHistory, showResponse } from './responses.js';
import { startTimeline } from './timeline.js';

const cards = new Map();
let asked = 0;
let shown = 0;

function answered(formId, answer) {
  showResponse(document.getElementById('response'), 'POST', answer);
  addToHistory(formId, answer.response);
  refresh();
}

/** Picks up the visitor's allowances, nodes that come and go, and what the owner saves. */
async function refresh() {
  const mine = ++asked;
  const site = await call('api/site').catch((error) => ({ error }));
  if (mine < shown) return;
  shown = mine;
  document.getElementById('offline').textContent = site.error?.message ?? '';
  if (site.error) return;
  showNodes(site.nodes);
  for (const allowance of site.allowances) {
    const { form } = allowance;
    if (!cards.has(form.id)) {
      cards.set(form.id, new FormCard(form, nextNode, answered));
      document.getElementById('forms').append(cards.get(form.id).element);
    }
    cards.get(form.id).update(allowance);
  }
}

addEventListener('pageshow', refresh);
setInterval(() => document.hidden || refresh(), 1000);
startTimeline();
startApiPanel();
