// What generated code imports if its scenario has activities.
export * from '../aor/events/activities.ts';
