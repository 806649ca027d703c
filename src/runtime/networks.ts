// What generated code imports if the model has networks. Only such a page carries their picture.
export { randomGraph, scaleFree, smallWorld } from '../networks/models.ts';
export { NetworkModule } from '../networks/module.ts';
export { NetworkView } from '../view/networks/network-view.ts';
