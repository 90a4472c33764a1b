// The search page. It ranks chapters, and shows the best sections of each.
import MiniSearch from "minisearch";
import { all, element, load, page, reason } from "./page.js";

const SECTIONS_SHOWN = 3;
const [summary, list] = all("#search-summary, #search-results");
const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
all("#query input")[0].setAttribute("value", query);
if (query) load(page.index).then(search, (error) => summary.append(reason(error)));

/** @param {Section[]} sections */
function search(sections) {
  const index = new MiniSearch({
    fields: ["title", "text", "code"],
    storeFields: ["chapter", "title", "text"],
    searchOptions: { boost: { title: 4, code: 0.3 }, combineWith: "AND", prefix: (term) => term.length > 3 },
  });
  index.addAll(sections);
  // Near spellings count only when a word is not in the book, or "Challenger" would find every challenge.
  const words = query
    .split(/\s+/)
    .map((word) => ({ queries: [word], fuzzy: index.search(word).length ? 0 : 0.2 }));
  const found = index.search({ queries: words, combineWith: "AND" });

  const chapters = [...new Set(found.map((hit) => hit.chapter))].map((title) => {
    const hits = found.filter((hit) => hit.chapter === title).slice(0, SECTIONS_SHOWN);
    return { title, hits, score: hits.reduce((sum, hit) => sum + hit.score, 0) };
  });
  chapters.sort((one, other) => other.score - one.score);
  summary.textContent = `“${query}” is in ${chapters.length || "none"} of the chapters.`;
  for (const { title, hits } of chapters) {
    const lines = hits.map((hit) =>
      element("p", {}, element("a", { href: hit.id }, hit.title), ...excerpt(hit.text, hit.terms)),
    );
    list.append(element("li", {}, element("h2", {}, title), ...lines));
  }
}

/**
 * The words round the first match, with each match marked.
 * @param {string} text
 * @param {string[]} terms
 */
function excerpt(text, terms) {
  const words = text.split(" ");
  const tokenize = MiniSearch.getDefault("tokenize");
  const matches = (/** @type {string} */ word) =>
    terms.some((term) => tokenize(word.toLowerCase()).includes(term));
  const start = Math.max(words.findIndex(matches) - 10, 0);
  const shown = words
    .slice(start, start + 32)
    .flatMap((word) => [matches(word) ? element("mark", {}, word) : word, " "]);
  return [start ? "… " : "", ...shown, start + 32 < words.length ? "…" : ""];
}
