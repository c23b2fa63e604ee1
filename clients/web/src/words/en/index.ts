// The client's own texts, by the folder that shows them. Each other language has a catalogue of the same type.

export * from "./algolike";
export * from "./birdhead";
export * from "./cards";
export * from "./challenges";
export * from "./common";
export * from "./decks";
export * from "./duel";
export * from "./guide";
export * from "./ladder";
export * from "./players";
export * from "./refusals";
export * from "./replay";
export * from "./start";
export * from "./table";
export * from "./tournaments";
