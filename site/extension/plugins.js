// What the site adds to JupyterLite. site/build.py turns off the two plugins that these replace.
import { courseDrive } from "./drive.js";
import { keepMirrorsInStep, startPythonWithMirror } from "./mirror.js";
import { offerNewEditions } from "./offers.js";
import { suitTablets } from "./tablet.js";
import { keepTabsInStep } from "./tabs.js";

// JupyterLite gives no Python to a session whose name is in use, as when a lesson and its uploaded
// copy are both open. So each starts under its path, and JupyterLab then names it as usual.
function startSessionsUnderTheirPaths({ serviceManager: { sessions } }) {
  const startNew = sessions.startNew.bind(sessions);
  sessions.startNew = (session, connection) => startNew({ ...session, name: session.path }, connection);
}

export async function plugins(library) {
  const { PageConfig } = await library("@jupyterlab/coreutils");
  const { DocumentManagerDialogs, IDocumentManagerDialogs } = await library("@jupyterlab/docmanager");
  const { IDefaultDrive } = await library("@jupyterlab/services");
  const { ITranslator } = await library("@jupyterlab/translation");
  const { ILocalForage } = await library("@jupyterlite/localforage");
  const { BrowserStorageDrive } = await library("@jupyterlite/services");

  startPythonWithMirror(PageConfig);

  const drive = {
    id: "aoclib-site:drive",
    description: "The pupil's files, among which unchanged lessons follow new editions.",
    autoStart: true,
    provides: IDefaultDrive,
    requires: [ILocalForage],
    async activate(_, { localforage }) {
      const CourseDrive = courseDrive(BrowserStorageDrive);
      const drive = new CourseDrive({
        localforage,
        // JupyterLite's own name for it. Under any other, pupils would not find their work.
        storageName: `JupyterLite Storage - ${PageConfig.getOption("baseUrl")}`,
        filesUrl: `${PageConfig.getBaseUrl()}files/`,
      });
      await drive.followEditions(JSON.parse(PageConfig.getOption("aoclibEditions")));
      return drive;
    },
  };

  class SaveWithoutAsking extends DocumentManagerDialogs {
    async saveBeforeClose() {
      return { shouldClose: true, ignoreSave: false };
    }
  }

  const closing = {
    id: "aoclib-site:closing",
    description: "Saves a document as it is closed.",
    autoStart: true,
    provides: IDocumentManagerDialogs,
    requires: [ITranslator],
    activate: (_, translator) => new SaveWithoutAsking({ translator }),
  };

  const course = {
    id: "aoclib-site:course",
    description: "Keeps tabs and Pythons in step, offers new editions, and suits tablets.",
    autoStart: true,
    requires: [IDefaultDrive],
    activate(app, drive) {
      startSessionsUnderTheirPaths(app);
      keepTabsInStep(app, drive);
      keepMirrorsInStep(app, drive);
      offerNewEditions(app, drive);
      suitTablets(app);
    },
  };

  return [drive, closing, course];
}
