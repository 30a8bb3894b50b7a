// The rules-and-deals setting, kept on this device.

import { read, write } from "./storage.js";

/** @returns {{rules: string, shuffle: string}} */
export const settings = () => ({ rules: "standard", shuffle: "winnable", ...read("settings") });

/** @param {Partial<ReturnType<typeof settings>>} changes */
export const changeSettings = (changes) => write("settings", { ...settings(), ...changes });
