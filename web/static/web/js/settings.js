// The rules-and-deals setting, kept on this device.

import { read, write } from "./storage.js";

export const settings = () => ({ rules: "standard", shuffle: "winnable", ...read("settings") });

export const changeSettings = (changes) => write("settings", { ...settings(), ...changes });
