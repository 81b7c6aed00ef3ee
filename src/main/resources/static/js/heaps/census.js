// A heap's statistics, beside its map.

import {h} from '../shell/dom.js';
import {bytes, count, percent, plural} from '../shell/format.js';
import {bars, facts} from '../widgets/basics.js';
import {stateLabel, STATES} from '../widgets/cell-states.js';

export function census(stats) {
  const {objects, reachable, floatingGarbage, cards, bot, freeSpace} = stats;
  const entries = Object.entries(bot.entries).filter(([, amount]) => amount > 0);
  return [
    h('h3', 'Objects by state'),
    bars(STATES.map(({name}) => [stateLabel(name), stats.cells[name], count(stats.cells[name])])),
    h('h3', 'Bytes'),
    facts([
      ['In objects', bytes(objects.bytes)],
      ['Reachable', reachable ? bytes(reachable.bytes) : 'after the run'],
      floatingGarbage && ['Old and dead', bytes(floatingGarbage.bytes)],
      freeSpace && ['Free after the last sweep', bytes(freeSpace.bytes)],
      freeSpace && ['Fragmentation', percent(freeSpace.fragmentation)],
      stats.marking && ['Marking', 'under way'],
    ]),
    h('h3', 'Cards'),
    facts([['In use', `${count(cards.used)} of ${count(cards.total)}`], ['Dirty', count(cards.dirty)]]),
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
