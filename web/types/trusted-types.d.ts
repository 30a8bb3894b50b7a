// The little that offline.js uses of Trusted Types, which TypeScript's DOM library lacks.

interface ScriptUrlRules {
  createScriptURL(url: string): string;
}

interface Window {
  trustedTypes?: { createPolicy(name: string, rules: ScriptUrlRules): ScriptUrlRules };
}
