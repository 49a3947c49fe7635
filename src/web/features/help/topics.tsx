import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { formatBytes } from '../../../model/bytes';
import { useSite } from '../../api/session';
import { IN_NEW_TAB } from '../../ui/outsideLinks';
import { Formula } from '../math';

function GettingStarted(): ReactElement {
  return (
    <>
      <p>
        Separatrix keeps a research group's tokamak data and simulates plasmas. It runs on your own server and
        needs nothing from the internet.
      </p>
      <h3>Run a simulation</h3>
      <p>
        <Link to="/try">The simulator</Link> runs in your browser, without an account. At each time step it
        finds the free-boundary equilibrium, the poloidal flux <Formula tex="\psi(R, Z)" /> that obeys the
        Grad–Shafranov equation:
      </p>
      <p>
        <Formula tex="\Delta^{*}\psi = -\mu_0 R^2\, p'(\psi) - FF'(\psi)" />
      </p>
      <p>Download its result as an HDF5 file to keep it in a workspace.</p>
      <h3>Keep and share data</h3>
      <ol>
        <li>Create an account. It comes with a first workspace.</li>
        <li>Open Files, and drop an HDF5 file on the page.</li>
        <li>
          Open the ⋯ menu beside the workspace's name to invite colleagues, make the workspace public, or
          create an API key.
        </li>
      </ol>
      <h3>Not available yet</h3>
      <p>Graphs of uploaded files, simulations stored in a workspace, scenarios and the replica builder.</p>
    </>
  );
}

const ROLE_RIGHTS = [
  ['Visitor', 'Reads a public workspace and downloads its files, without an account.'],
  ['Viewer', 'The same in a private workspace, and has API keys of their own.'],
  ['Editor', 'Also uploads and deletes files.'],
  ['Owner', 'Also edits and deletes the workspace, manages its collaborators and makes it public.'],
];

function Workspaces(): ReactElement {
  return (
    <>
      <p>
        A workspace holds files, collaborators and API keys. Switch between yours in the top bar, and manage
        one from the ⋯ menu beside its name.
      </p>
      <h3>Roles</h3>
      <table>
        <tbody>
          {ROLE_RIGHTS.map(([role, rights]) => (
            <tr key={role}>
              <th scope="row">{role}</th>
              <td>{rights}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <h3>Inviting somebody</h3>
      <p>
        Under Collaborators, choose a role, create a link and send it yourself. It admits one person and lasts
        a month. Until it is used you can revoke it; afterwards you can change the person's role or remove
        them.
      </p>
      <h3>Public access</h3>
      <p>
        Anyone with the link can read a public workspace. It is listed nowhere, and visitors see neither its
        collaborators nor any e-mail address. You can make it private again at any time.
      </p>
    </>
  );
}

function Files(): ReactElement {
  const site = useSite();
  return (
    <>
      <p>
        Upload HDF5 files (<code>.h5</code>, <code>.hdf5</code>) one at a time
        {site && `, each of up to ${formatBytes(site.max_upload_bytes)}`}. netCDF-4 (<code>.nc</code>) and
        MATLAB v7.3 (<code>.mat</code>) files are HDF5 inside, and are accepted too.
      </p>
      <p>
        An upload goes on while you visit other pages of the app. To cancel it, click the button that shows
        its progress. Once a file is listed, it is safely on the server's disk.
      </p>
      <h3>If a file is refused</h3>
      <ul>
        <li>
          <b>Empty or incomplete.</b> Its copy was interrupted. Copy it again from its source.
        </li>
        <li>
          <b>Not HDF5.</b> Save MATLAB data with <code>-v7.3</code>, and convert classic netCDF with{' '}
          <code>nccopy -k nc4</code>.
        </li>
        <li>
          <b>Damaged.</b> Its structure cannot be read. Try <code>h5dump -H</code> on your own copy.
        </li>
      </ul>
      <h3>Links to other files</h3>
      <p>
        An upload stands alone: external links and virtual datasets are listed but never followed. An IMAS{' '}
        <code>master.h5</code> holds only links, so upload <code>equilibrium.h5</code> and its neighbours.
      </p>
    </>
  );
}

function Api(): ReactElement {
  const workspaceId = useParams().workspaceId ?? 'WORKSPACE_ID';
  const files = `${location.origin}/workspaces/${workspaceId}/files/`;
  return (
    <>
      <p>
        Create a key under API keys in the ⋯ menu, and send it in the <code>X-Api-Key</code> header. It works
        in its workspace only, with the role that you have there at that moment.{' '}
        <a href="/openapi.json" {...IN_NEW_TAB}>
          The OpenAPI document
        </a>{' '}
        describes every route.
      </p>
      <h3>Upload a file with curl</h3>
      <pre tabIndex={0}>{`curl -H "X-Api-Key: $SEPARATRIX_KEY" \\
  -F device_name=default -F original_file=@shot.h5 \\
  ${files}`}</pre>
      <h3>Download the newest file with Python</h3>
      <pre tabIndex={0}>{`import json, os, shutil
from urllib.request import Request, urlopen

FILES = "${files}"

def get(url):
    return urlopen(Request(url, headers={"X-Api-Key": os.environ["SEPARATRIX_KEY"]}))

newest = json.load(get(FILES))["results"][0]
with open("newest.h5", "wb") as target:
    shutil.copyfileobj(get(f"{FILES}{newest['id']}/download/"), target)`}</pre>
      <h3>Errors</h3>
      <p>
        Every failure is JSON, and names the field at fault in <code>attr</code>.
      </p>
      <pre tabIndex={0}>{`{"type": "validation_error",
 "errors": [{"code": "required", "attr": "alias", "detail": "Alias is required"}]}`}</pre>
    </>
  );
}

function Contacts(): ReactElement {
  const site = useSite();
  const { feedback_url: form, contact_email: email } = site ?? {};
  return (
    <>
      <p>
        This installation is run by your own organization, whose administrator can reset passwords, raise
        limits and pass on your reports.
      </p>
      {form && (
        <p>
          <a href={form} {...IN_NEW_TAB}>
            Open the feedback form
          </a>
        </p>
      )}
      {email && (
        <p>
          Write to <a href={`mailto:${email}`}>{email}</a>.
        </p>
      )}
      {site && !form && !email && (
        <p>
          They have not given an address here. Ask whoever sent you the link to this server; an administrator
          can set <code>CONTACT_EMAIL</code> or <code>FEEDBACK_URL</code>.
        </p>
      )}
      <h3>What to include</h3>
      <ul>
        <li>What you did, what you expected and what happened.</li>
        <li>The text under “Debug information”, if an error showed it.</li>
        <li>Your browser, and this release{site && `: Separatrix ${site.version}`}.</li>
      </ul>
    </>
  );
}

export const TOPICS = [
  { path: '', title: 'Getting started', Content: GettingStarted },
  { path: 'workspaces', title: 'Workspaces and roles', Content: Workspaces },
  { path: 'files', title: 'Files', Content: Files },
  { path: 'api', title: 'Public API', Content: Api },
  { path: 'contacts', title: 'Feedback and contacts', Content: Contacts },
];
