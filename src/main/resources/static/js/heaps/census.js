// A heap's statistics, beside its map.

import {h, refresh} from '../shell/dom.js';
import {bytes, count, formatOf, labelOf, percent, plural} from '../shell/format.js';
import {leaves} from '../shell/paths.js';
import {costSince, poll} from '../shell/polling.js';
import {bars, button, empty, facts} from '../widgets/basics.js';
import {stateLabel, STATES} from '../widgets/cell-states.js';

// A census walks every object, and meanwhile both the run and the map must wait. So it may take
// only a small part of a run's time, and on a large heap it is left to the user.
const REST_FACTOR = 10;
const AUTOMATIC_BYTES = 256 * 1024 * 1024;
const CHECK_MILLIS = 250;

/** Keeps `element` current. `status` gives a count of the heap's changes, `isRunning` and `usedBytes`. */
export function followCensus({api, signal}, url, element, status) {
  let counted = 0;
  let due = 0;
  const take = async () => {
    const started = performance.now();
    element.ariaBusy = !status().isRunning;
    try {
      refresh(element, census(await api.get(url)));
    } finally {
      element.ariaBusy = false;
    }
    due = performance.now() + REST_FACTOR * costSince(started);
  };
  const offer = empty('Counting a heap this full takes a while, and the map waits for it.', h('br'), button('Count now', take, {class: 'more'}));
  let wasLargeAndRunning = false;
  return poll(signal, async () => {
    const {changes, isRunning, usedBytes} = status();
    const isLarge = usedBytes > AUTOMATIC_BYTES;
    // A census that the user asked for during a run stays until the run ends.
    const isKept = isLarge && isRunning && wasLargeAndRunning;
    wasLargeAndRunning = isLarge && isRunning;
    if (changes !== counted && !isKept && (isLarge || !isRunning || performance.now() >= due)) {
      counted = changes;
      await (isLarge ? refresh(element, offer) : take());
    }
    return CHECK_MILLIS;
  }, 0);
}

function census(stats) {
  const {objects, reachable, floatingGarbage, cards, bot, freeSpace} = stats;
  const entries = Object.entries(bot.entries).filter(([, amount]) => amount > 0);
  return [
    h('h3', 'Objects by state'),
    bars(STATES.map(({name}) => [stateLabel(name), stats.cells[name], count(stats.cells[name])])),
    h('h3', 'Bytes'),
    facts([
      ['Committed', bytes(stats.committedBytes)],
      ['In objects', bytes(objects.bytes)],
      ['Reachable', reachable ? bytes(reachable.bytes) : 'after the run'],
      floatingGarbage && ['Old and dead', bytes(floatingGarbage.bytes)],
      freeSpace && ['Free after the last sweep', bytes(freeSpace.bytes)],
      freeSpace && ['Fragmentation', percent(freeSpace.fragmentation)],
      stats.marking && ['Marking', 'under way'],
    ]),
    Object.entries(stats.levels).map(([title, levels]) => [
      h('h3', labelOf(title)),
      facts(leaves(levels).map(([name, amount]) => [labelOf(name.replace(/Bytes$/, '')), formatOf(name)(amount)])),
    ]),
    h('h3', 'Cards'),
    facts([['Outside young', count(cards.total)], ['Dirty', count(cards.dirty)]]),
    h('h3', 'Block offset table'),
    facts([
      ...entries.map(([kind, amount]) => [entryKind(kind), count(amount)]),
      ['Lookups', count(bot.lookups)],
      ['Hops', count(bot.hops)],
    ]),
  ];
}

function entryKind(kind) {
  return kind === 'offset' ? 'Offset entries' : `Skips of ${plural(Number(kind.replace('skip_', '')), 'card')}`;
}
