// Tronie's characters in a three.js scene.
export { Actor } from './actor.js';
export { Figure, loadFigure } from './figure.js';
export { Painter } from './painter.js';
export { Puppet, loadPuppet } from './puppet.js';
