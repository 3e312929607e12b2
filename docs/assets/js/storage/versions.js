// Which of two versions of a set is the newer. Clocks cannot tell, so each set lists the versions that it came from.

/**
 * A checksum (FNV-1a) of all that a game master can change in a set, but for its name, which a restore may have numbered.
 * @param {SetContent} set
 */
export function versionOf({ files, dice, data, read, reads = false, pool }) {
  const text = JSON.stringify([files, dice, reads, pool, (read || data?.extends) && data]);
  let sum = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 0x01000193);
  return sum >>> 0;
}

/**
 * The versions of some sets, and all that they came from.
 * @param {SetContent[]} sets
 */
export function lineOf(sets) {
  return new Set(sets.flatMap((set) => [...(set.ancestors ?? []), versionOf(set)]));
}

/**
 * How a backup's sets stand to those here. One that was changed and changed back counts as "older".
 * @param {SetContent[]} theirs
 * @param {SetContent[]} ours
 * @returns {"same" | "older" | "newer" | "diverged"}
 */
export function compare(theirs, ours) {
  /** @type {(sets: SetContent[], versions: Set<number>) => boolean} */
  const areAmong = (sets, versions) => sets.every((set) => versions.has(versionOf(set)));
  if (areAmong(theirs, new Set(ours.map(versionOf)))) return "same";
  if (areAmong(theirs, lineOf(ours))) return "older";
  return areAmong(ours, lineOf(theirs)) ? "newer" : "diverged";
}
