/** Set by the script that the server makes from a PO file. An English page has none. */
declare var CATALOGUE:
  | {
      language: string;
      /** Which of a plural's translations each of `Intl`'s categories takes. */
      forms: Partial<Record<Intl.LDMLPluralRule, number>>;
      messages: Record<string, string | string[] | undefined>;
    }
  | undefined;
