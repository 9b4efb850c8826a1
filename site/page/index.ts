/** The script at the end of the list of lessons. */

import { OfflineCopy } from "./offline";

new OfflineCopy(new URL(".", location.href));
