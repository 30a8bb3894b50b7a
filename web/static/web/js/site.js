// What the site's staff have set: its name, its announcement, and the links at the foot of a page.

import { hideAlert, showAlert } from "./alerts.js";
import { getIfPossible } from "./api.js";
import { fill, find, h } from "./dom.js";
import { t } from "./language.js";
import { languageMenu } from "./language-choice.js";
import { read, write } from "./storage.js";

let announced = "";

/** The page itself may have come from a cache, so the settings are asked for apart from it. */
export async function showSiteSettings() {
  const site = await getIfPossible("/site");
  if (!site) return;
  const brand = find(".brand span");
  document.title = document.title.slice(0, -brand.textContent.length) + site.name;
  fill(brand, site.name);

  const links = [
    [t("Privacy"), site.privacy_url],
    [t("Terms"), site.terms_url],
    [t("Contact"), site.contact_url],
  ];
  fill(
    find("body > footer"),
    links.map(([label, href]) => href !== "" && h("a", { href }, label)),
    languageMenu(site.languages),
  );
  announce(site);
}

/** @param {Api.Site} site */
function announce({ announcement: text, announced_at: at }) {
  const posting = `${at ?? ""}${text}`;
  if (posting !== announced) hideAlert("announcement");
  announced = posting;
  if (text && read("announcement") !== posting) {
    showAlert("announcement", h("span.announcement", text), () => write("announcement", posting));
  }
}

// A phone may keep the page open for weeks.
document.addEventListener("visibilitychange", () => document.hidden || showSiteSettings());
