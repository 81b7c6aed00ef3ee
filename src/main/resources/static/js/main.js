import {newLitmusView} from './checks/litmus-view.js';
import {checkList, checkView, newCheckView} from './checks/views.js';
import {compareView} from './compare/compare-view.js';
import {heapView} from './heaps/heap-view.js';
import {heapList, newHeapView} from './heaps/views.js';
import {homeView} from './home/home-view.js';
import {inputView} from './inputs/input-view.js';
import {inputsView} from './inputs/inputs-view.js';
import {runView} from './runs/run-view.js';
import {newRunView, runList} from './runs/views.js';
import {startRouter} from './shell/router.js';
import {startThemeSwitch} from './shell/theme.js';
import {stepperEntry, stepperView} from './stepper/stepper-view.js';
import {sweepView} from './sweeps/sweep-view.js';
import {newSweepView, sweepList} from './sweeps/views.js';
import {tuneView} from './tune/tune-view.js';

const main = document.querySelector('main');
document.getElementById('skip').addEventListener('click', () => main.focus());
startThemeSwitch(document.getElementById('theme'));
startRouter(main, {
  '': homeView,
  'tune': tuneView,
  'heaps': heapList,
  'heaps/*': heapView,
  'runs': runList,
  'runs/*': runView,
  'compare': compareView,
  'sweeps': sweepList,
  'sweeps/*': sweepView,
  'checks': checkList,
  'checks/*': checkView,
  'inputs': inputsView,
  'inputs/*': inputView,
  'stepper': stepperEntry,
  'stepper/*': stepperView,
  'new-heap': newHeapView,
  'new-run': newRunView,
  'new-sweep': newSweepView,
  'new-check': newCheckView,
  'new-litmus': newLitmusView,
});
