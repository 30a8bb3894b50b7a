// Which page each address leads to. Only the table is part of the first load.

import { onDemand } from "./loading.js";
import { tablePage } from "./table/page.js";

const account = onDemand(() => import("./account/page.js"));
const archive = onDemand(() => import("./play/archive.js"));
const chooser = onDemand(() => import("./play/page.js"), "ways");
const club = onDemand(() => import("./clubs/page.js"), "seasons", "competitions");
const clubs = onDemand(() => import("./clubs/list.js"));
const clubMembers = onDemand(() => import("./clubs/manage.js"), "seasons");
const competition = onDemand(() => import("./competitions/page.js"), "seasons", "competitions");
const competitionDesk = onDemand(() => import("./competitions/manage.js"), "competitions");
const competitionSetup = onDemand(() => import("./competitions/setup.js"), "competitions");
const help = onDemand(() => import("./help/page.js"));
const invitation = onDemand(() => import("./clubs/invitation.js"));
const leaderboard = onDemand(() => import("./boards/page.js"));
const pair = onDemand(() => import("./account/pair.js"));
const match = onDemand(() => import("./match/page.js"), "match", "gallery");
const matches = onDemand(() => import("./match/hub.js"), "match");
const matchInvitation = onDemand(() => import("./match/invitation.js"), "match");
const player = onDemand(() => import("./record/player.js"), "seasons", "charts");
const range = onDemand(() => import("./range/page.js"), "range");
const lessons = onDemand(() => import("./range/lessons.js"), "range");
const replay = onDemand(() => import("./replay/page.js"));
const signIn = onDemand(() => import("./account/sign-in.js"));
const statistics = onDemand(() => import("./record/page.js"), "seasons", "charts");
const tryDeal = onDemand(() => import("./play/try-deal.js"));

/** @type {import("./router.js").Route[]} */
export const ROUTES = [
  [/^\/(?:(play|new)\/(daily))?$/, "today", tablePage],
  [/^\/(play|new)\/(\w+)$/, "modes", tablePage],
  [/^\/modes$/, "modes", chooser("chooserPage")],
  [/^\/matches$/, "modes", matches("matchesPage")],
  [/^\/matches\/([\w-]+)$/, "modes", match("matchPage")],
  [/^\/join-match\/(.+)$/, "modes", matchInvitation("matchInvitationPage")],
  [/^\/range$/, "modes", range("rangePage")],
  [/^\/lessons(?:\/(\w+))?$/, "help", lessons("lessonPage")],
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
  [/^\/clubs\/([\w-]+)\/members$/, "clubs", clubMembers("managePage")],
  [/^\/clubs\/([\w-]+)\/new-competition$/, "clubs", competitionSetup("setupPage")],
  [/^\/competitions\/([\w-]+)$/, "clubs", competition("competitionPage")],
  [/^\/competitions\/([\w-]+)\/manage$/, "clubs", competitionDesk("managePage")],
  [/^\/join\/(.+)$/, "clubs", invitation("invitationPage")],
  [/^\/stats$/, "you", statistics("statisticsPage")],
  [/^\/account$/, "you", account("accountPage")],
  [/^\/sign-in$/, "you", signIn("signInPage")],
  [/^\/pair$/, "you", pair("pairPage")],
  [/^\/paired$/, "you", pair("pairedPage")],
  [/^\/help$/, "help", help("helpPage")],
];
