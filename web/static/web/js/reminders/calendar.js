// A tee time's calendar file.

import { getFile } from "../api.js";
import { download } from "../common/download.js";
import { t } from "../language.js";
import { task } from "../task.js";

/** @param {{id: string}} match */
export const calendarButton = ({ id }) =>
  task(t("Add to calendar"), async () =>
    download("tee-time.ics", await getFile(`/matches/${id}/calendar`), "text/calendar"),
  );
