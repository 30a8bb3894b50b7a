// Reading an invite code out of whatever it arrived in.

/**
 * Chats and mail stick things to a link: a full stop, a bracket, a tracking query, a whole sentence.
 * A code typed by hand may have spaces or hyphens in it.
 * @param {string} text A link, the end of one, or a code.
 */
export function inviteCode(text) {
  const plain = text.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  const linked = plain.match(/(?:\/|%2F)join(?:-match)?(?:\/|%2F)([a-z\d]+)/i);
  return linked?.[1] ?? plain.replace(/[\s-]/g, "").match(/[a-z\d]+/i)?.[0] ?? "";
}
