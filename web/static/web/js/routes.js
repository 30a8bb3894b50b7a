// Which page each address leads to. Only the table is part of the first load.

import { onDemand } from "./loading.js";
import { tablePage } from "./table/page.js";

const account = onDemand(() => import("./pages/account.js"));
const archive = onDemand(() => import("./pages/archive.js"));
const chooser = onDemand(() => import("./pages/chooser.js"));
const club = onDemand(() => import("./pages/club.js"), "seasons");
const clubs = onDemand(() => import("./pages/clubs.js"));
const help = onDemand(() => import("./pages/help.js"));
const invitation = onDemand(() => import("./pages/invitation.js"));
const leaderboard = onDemand(() => import("./pages/leaderboard.js"));
const pair = onDemand(() => import("./pages/pair.js"));
const match = onDemand(() => import("./match/page.js"), "match");
const matches = onDemand(() => import("./match/hub.js"), "match");
const matchInvitation = onDemand(() => import("./match/invitation.js"), "match");
const player = onDemand(() => import("./pages/player.js"), "seasons", "charts");
const replay = onDemand(() => import("./pages/replay.js"));
const signIn = onDemand(() => import("./pages/sign-in.js"));
const statistics = onDemand(() => import("./pages/statistics.js"), "seasons", "charts");
const tryDeal = onDemand(() => import("./pages/try-deal.js"));

/** @type {import("./router.js").Route[]} */
export const ROUTES = [
  [/^\/(?:(play|new)\/(daily))?$/, "today", tablePage],
  [/^\/(play|new)\/(\w+)$/, "modes", tablePage],
  [/^\/modes$/, "modes", chooser("chooserPage")],
  [/^\/matches$/, "modes", matches("matchesPage")],
  [/^\/matches\/([\w-]+)$/, "modes", match("matchPage")],
  [/^\/join-match\/(.+)$/, "modes", matchInvitation("matchInvitationPage")],
  [/^\/archive(?:\/(\w+))?$/, "modes", archive("archivePage")],
  [/^\/(?:challenge|try\/games)\/([\w-]+)$/, "modes", tryDeal("challengePage")],
  [/^\/try\/(\w+)\/([\w-]+)$/, "modes", tryDeal("pastDayPage")],
  [/^\/retry\/([\w-]+)(?:\/([1-7D]+))?$/, "modes", tryDeal("retryPage")],
  [/^\/solutions\/(\w+)\/([\d-]+)$/, "modes", replay("solutionPage")],
  [/^\/games\/([\w-]+)$/, "boards", replay("gamePage")],
  [/^\/rounds\/([\w-]+)$/, "boards", replay("roundPage")],
  [/^\/boards\/(\w+)$/, "boards", leaderboard("leaderboardPage")],
  [/^\/players\/([\w-]+)$/, "boards", player("playerPage")],
  [/^\/clubs$/, "clubs", clubs("clubsPage")],
  [/^\/clubs\/([\w-]+)$/, "clubs", club("clubPage")],
  [/^\/join\/(.+)$/, "clubs", invitation("invitationPage")],
  [/^\/stats$/, "you", statistics("statisticsPage")],
  [/^\/account$/, "you", account("accountPage")],
  [/^\/sign-in$/, "you", signIn("signInPage")],
  [/^\/pair$/, "you", pair("pairPage")],
  [/^\/paired$/, "you", pair("pairedPage")],
  [/^\/help$/, "help", help("helpPage")],
];
