// Puts the page together.
import { choose } from './actions.js';
import { bar } from './bar.js';
import { cast } from './cast.js';
import { listenForDrops } from './drop.js';
import { listenForKeys } from './keys.js';
import { connect, listenForHolds, on, send } from './link.js';
import { panel } from './panel.js';
import { stage } from './stage.js';
import { member, show, view, world } from './state.js';
import { tools } from './tools.js';
import { transport } from './transport.js';

connect();
const parts = { bar: bar(), cast: [cast()], stage: stage(), dock: [tools(), transport()], panel: panel() };
for (const [id, children] of Object.entries(parts)) document.getElementById(id)?.append(...children);
listenForKeys();
listenForDrops();
listenForHolds();

on('news', () => {
  const [first] = world.cast;
  document.title = `${view.who} · Tronie armory`;
  if (member() || !first) return;
  if (view.who) return choose(first.id);
  // An address that names nobody keeps the rest of its view.
  send({ type: 'watch', who: first.id });
  show({ who: first.id });
});

world.forms = await (await fetch('forms')).json();
show({ ...view });
