// What generated code imports with `engine="p2"`. It needs all of p2, which other pages are spared.
export { StockWorld } from '../engine/stock/stock-world.ts';
