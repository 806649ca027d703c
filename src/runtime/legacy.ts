// What generated code imports only if its scenario has old code or old elements.
export * from '../legacy/belief-exchange.ts';
export * from '../legacy/collection.ts';
export * from '../legacy/java-containers.ts';
export * from '../legacy/java.ts';
export * from '../legacy/library.ts';
export * from '../legacy/memory-search.ts';
export * from '../legacy/simulator.ts';
