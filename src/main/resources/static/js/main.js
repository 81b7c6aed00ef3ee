import {checkList, checkView, newCheckView, newLitmusView} from './checks/views.js';
import {heapView} from './heaps/heap-view.js';
import {heapList, newHeapView} from './heaps/views.js';
import {homeView} from './home/home-view.js';
import {inputsView} from './inputs/inputs-view.js';
import {runView} from './runs/run-view.js';
import {newRunView, runList} from './runs/views.js';
import {startRouter} from './shell/router.js';
import {startThemeSwitch} from './shell/theme.js';
import {stepperEntry, stepperView} from './stepper/stepper-view.js';
import {sweepView} from './sweeps/sweep-view.js';
import {newSweepView, sweepList} from './sweeps/views.js';

const main = document.querySelector('main');
document.getElementById('skip').addEventListener('click', () => main.focus());
startThemeSwitch(document.getElementById('theme'));
startRouter(main, {
  '': homeView,
  'heaps': heapList,
  'heaps/*': heapView,
  'runs': runList,
  'runs/*': runView,
  'sweeps': sweepList,
  'sweeps/*': sweepView,
  'checks': checkList,
  'checks/*': checkView,
  'inputs': inputsView,
  'stepper': stepperEntry,
  'stepper/*': stepperView,
  'new-heap': newHeapView,
  'new-run': newRunView,
  'new-sweep': newSweepView,
  'new-check': newCheckView,
  'new-litmus': newLitmusView,
});
