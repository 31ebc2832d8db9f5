import { call, fromTemplate, say } from './page.js';
import { clearProblems, customSettings, inWords, offerWindows } from './rates.js';

const signIn = document.getElementById('sign-in');

function showSettings(unlocked) {
  document.getElementById('settings').hidden = !unlocked;
  signIn.hidden = unlocked;
}

/** A new cluster has a new token, so any call may find that the page has to ask for it again. */
function asOwner(method, path, body) {
  const headers = { Authorization: `Bearer ${sessionStorage.token}` };
  return call(`api/owner/${path}`, { method, body, headers }).catch((error) => {
    if (error.status === 401) {
      sessionStorage.removeItem('token');
      showSettings(false);
      signIn.reset();
      signIn.elements.token.focus();
      say(signIn.querySelector('.status'), error.message, 'bad');
    }
    throw error;
  });
}

/** Shows in the form what the action resolves to, or why it failed. */
function onSubmit(form, action) {
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const status = form.querySelector('.actions .status');
    say(status, 'Sending…');
    try {
      say(status, await action(), 'good');
    } catch (error) {
      say(status, error.message, 'bad');
    }
  });
}

function editor({ id, title, settings, limits }) {
  const form = fromTemplate('editor');
  const fields = form.elements;
  form.id = id;
  form.ariaLabel = title;
  form.querySelector('h2').textContent = title;
  form.querySelector('.tag').textContent = settings;
  offerWindows(fields.window);

  const [preset, limit, window, , cap] = settings.split(/[ /]/);
  fields.preset.value = preset;
  if (preset === 'custom') {
    fields.limit.value = limit;
    fields.window.value = window;
    fields.cap.value = cap ?? '';
  }
  const showChoice = () => {
    say(form.querySelector('.actions .status'), `Now ${inWords(limits)}.`);
    clearProblems(form);
    fields.numbers.disabled = fields.preset.value !== 'custom';
    form.querySelectorAll('[data-preset]').forEach((about) => {
      about.hidden = about.dataset.preset !== fields.preset.value;
    });
  };
  showChoice();
  form.addEventListener('input', showChoice);

  onSubmit(form, async () => {
    const typed = fields.numbers.disabled ? fields.preset.value : customSettings(fields);
    if (!typed) {
      form.querySelector('[aria-invalid=true]').focus();
      throw new Error('Not saved.');
    }
    const saved = await asOwner('PUT', `forms/${id}`, typed);
    limits = saved.limits;
    form.querySelector('.tag').textContent = saved.settings;
    return `Saved: ${inWords(limits)}.`;
  });
  return form;
}

onSubmit(signIn, async () => {
  sessionStorage.token = signIn.elements.token.value.trim();
  const forms = await asOwner('GET', 'forms');
  await asOwner('POST', 'console');
  document.getElementById('forms').replaceChildren(...forms.map(editor));
  say(document.querySelector('#refill .status'), '');
  showSettings(true);
  return '';
});

onSubmit(document.getElementById('refill'), async () => {
  await asOwner('POST', 'refill');
  return 'Every visitor has a full allowance again.';
});

/** The printed link has the token after the #, which the browser never sends, and which leaves the address bar here. */
function unlockIfKnown() {
  signIn.elements.token.value = location.hash.slice(1) || sessionStorage.token || '';
  history.replaceState(null, '', location.pathname);
  if (signIn.elements.token.value) signIn.requestSubmit();
}

addEventListener('hashchange', unlockIfKnown);
unlockIfKnown();
