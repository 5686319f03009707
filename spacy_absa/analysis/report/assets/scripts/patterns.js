// What a search means: whole words in any case, singular or plural, with or without accents and apostrophes.

import { data, topics } from "./data.js";

/** @typedef {{words: string, variants: string[], pattern: RegExp}} Sought A word or a quoted phrase. */

const APOSTROPHES = "['’‘ʼ`´]";
const SPACED_LETTER = /[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}]/u; // Chinese has no edges between words
const IRREGULAR = "man men,woman women,child children,person people,foot feet,tooth teeth,mouse mice,lens lenses";
/** @type {[RegExp, string][]} */
const ENDINGS = [
  [/(?<=..[^su])s$/, ""],
  [/(?<=.(ss|us|x|z|ch|sh|.[^aeh]o))es$/, ""],
  [/(?<=.[^aeiou])ies$/, "y"],
  [/(?<=.l|ea|oa|ar)ves$/, "f"],
  [/(?<=^kni|^wi|^li)ves$/, "fe"],
  [/(?<=.[^s])$/, "s"],
  [/(?<=.(ss|us|x|z|ch|sh|.[^aeh]o))$/, "es"],
  [/(?<=.[^aeiou])y$/, "ies"],
  [/(?<=.l|ea|oa|ar|i)fe?$/, "ves"],
];

/** @param {string} text */
function plain(text) {
  const bare = text.normalize("NFD").replace(/(?<=[a-z])\p{M}+/giu, "");
  return bare.normalize().toLowerCase().replace(new RegExp(APOSTROPHES, "g"), "'");
}

/** @type {Record<string, string>} The accented forms of each letter. */
const ACCENTED = {};
for (let code = 0xe0; code < 0x180; code++) {
  const letter = String.fromCharCode(code);
  if (plain(letter) !== letter.toLowerCase()) ACCENTED[plain(letter)] = (ACCENTED[plain(letter)] ?? "") + letter;
}

/** @param {string} words */
function inflections(words) {
  const pairs = IRREGULAR.split(",").map((pair) => pair.split(" "));
  const irregular = pairs.find((pair) => pair.includes(words));
  if (irregular || data.invariant.includes(words)) return irregular ?? [words];
  const forms = ENDINGS.map(([ending, other]) => words.replace(ending, other));
  return [words, ...forms.filter((form) => form !== words && !data.invariant.includes(form))];
}

/** @param {string} form A final * stands for any ending. */
function sourceOf(form) {
  const characters = [...form.replace(/(?<=\b(do|does|did|is|was|were|are|has|have|could|would))nt$/, "n't")];
  const parts = characters.map((character, at) => {
    if (character === "'") return `${APOSTROPHES}${characters[at + 1] === "t" ? "?" : ""}`;
    if (character === " ") return "[\\s\\-–]+";
    if (character === "-" && at) return "[\\s\\-–]?";
    if (character === "*" && at && at === characters.length - 1) return "\\p{L}*";
    if (character in ACCENTED) return `[${character}${ACCENTED[character]}][\\u0300-\\u036f]?`;
    return character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
  });
  const [before, after] = [characters[0], characters[characters.length - 1]].map((each) => SPACED_LETTER.test(each));
  // Looking behind only after the first letter has matched is several times faster.
  if (before) parts[0] = parts[0].replace(/^\[.*?\]|^./u, (first) => `${first}(?<![\\p{L}\\p{N}].)`);
  return `${parts.join("")}${after ? "(?![\\p{L}\\p{N}])" : ""}`;
}

/** @param {string[]} forms @param {string} flags */
function patternOf(forms, flags) {
  return new RegExp(
    forms
      .toSorted((a, b) => b.length - a.length)
      .map(sourceOf)
      .join("|"),
    flags,
  );
}

/** The spellings that the lists count as the same term are sought too. @param {string} words @returns {Sought} */
function sought(words) {
  const forms = inflections(plain(words));
  const own = patternOf(forms, "iu");
  const whole = new RegExp(`^(${own.source})$`, "iu");
  const variants = topics
    .filter(({ kind, name, spellings }) => kind === "term" && [name, ...spellings].some((each) => whole.test(each)))
    .flatMap(({ name, spellings }) => [name, ...spellings])
    .filter((spelling) => spelling && !own.test(spelling));
  return { words, variants, pattern: patternOf([...forms, ...variants.map(plain)], "giu") };
}

/** @param {string} query */
export function readQuery(query) {
  const parts = [...query.matchAll(/["“”]([^"“”]*)["“”]?|[^\s"“”]+/g)];
  const phrases = parts.map(([word, phrase]) => phrase ?? word.replace(/(?<=\p{L})[,.;!?]+$/u, ""));
  return [...new Set(phrases.map((each) => each.trim().replace(/\s+/g, " ")))].filter(Boolean).map(sought);
}
