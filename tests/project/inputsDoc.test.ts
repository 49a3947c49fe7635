// The tables of docs/inputs.md come from the model. After a change: npx vitest run tests/inputsDoc -u
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { type Parameter, PARAMETERS, SECTIONS, STEP_FIELDS } from '../../src/formats/nsfsim/parameters';

function row([key, { unit, help, choices = {}, fallback, usedWith }]: [string, Parameter]) {
  const name = /^(ech|inj)1$/.test(key) ? `\`${key}\` … \`${key}0\`` : `\`${key}\``;
  const meanings = Object.entries(choices).map(([value, meaning]) => ` **${value}**: ${meaning}.`);
  const text = help + meanings.join('') + (fallback === undefined ? '' : ` Default ${fallback}.`);
  return `| ${name} | ${unit} | ${text} | ${usedWith?.text ?? ''} |`;
}

function tables(parameters: Record<string, Parameter>) {
  const listed = Object.entries(parameters).filter(([key]) => !/^(ech|inj)([2-9]|10)$/.test(key));
  return Object.entries(SECTIONS)
    .map(([section, title]) => ({
      title,
      rows: listed.filter(([, entry]) => entry.section === section).map(row),
    }))
    .filter(({ rows }) => rows.length > 0)
    .map(({ title, rows }) =>
      [`### ${title}`, '', '| Key | Unit | Meaning | Used with |', '|---|---|---|---|', ...rows].join('\n'),
    )
    .join('\n\n');
}

test('docs/inputs.md describes the parameters as the model does', async () => {
  let page = readFileSync('docs/inputs.md', 'utf8');
  for (const [marker, parameters] of Object.entries({ parameters: PARAMETERS, steps: STEP_FIELDS })) {
    const region = new RegExp(`<!-- ${marker} -->[^]*<!-- /${marker} -->`);
    expect(page).toMatch(region);
    page = page.replace(region, () => `<!-- ${marker} -->\n\n${tables(parameters)}\n\n<!-- /${marker} -->`);
  }
  await expect(page).toMatchFileSnapshot('../../docs/inputs.md');
});
