import { element, fromTemplate, rate } from './page.js';

const MOST_UNITS = 30;

/** One limit's allowance: what the last response said, and what has refilled since. */
export class Meter {
  element = fromTemplate('meter');
  #reading = null;

  constructor(limit, suffix = '') {
    this.limit = limit;
    this.element.querySelector('.rate').textContent = rate(limit) + suffix;
    this.units = Array.from({ length: Math.min(limit.quota, MOST_UNITS) }, () => element('i'));
    this.element.querySelector('.units').append(...this.units);
    this.draw();
  }

  shows({ quota, seconds }) {
    return quota === this.limit.quota && seconds === this.limit.seconds;
  }

  read({ remaining, wait }) {
    this.#reading = { remaining, wait, at: Date.now() };
  }

  draw() {
    const left = this.#reading && this.#left();
    this.element.classList.toggle('unknown', left === null);
    this.element.querySelector('.left').textContent = left === null ? 'send to see' : `${left} left`;
    const full = Math.ceil((left / this.limit.quota) * this.units.length);
    this.units.forEach((unit, index) => unit.classList.toggle('full', index < full));
  }

  #left() {
    const { remaining, wait, at } = this.#reading;
    const interval = this.limit.seconds / this.limit.quota;
    // With none left the response says when the next unit is due. Otherwise it is due within one interval.
    const sinceNext = (Date.now() - at) / 1000 - (wait || interval);
    const gained = sinceNext < 0 ? 0 : 1 + Math.floor(sinceNext / interval);
    return Math.min(this.limit.quota, remaining + gained);
  }
}
