import { Box, Button, Clipboard, Flex, Spacer, Text, type SystemStyleObject } from '@chakra-ui/react';
import highlighter from 'highlight.js/lib/core';
import bash from 'highlight.js/lib/languages/bash';
import matlab from 'highlight.js/lib/languages/matlab';
import python from 'highlight.js/lib/languages/python';
import typescript from 'highlight.js/lib/languages/typescript';
import { Download } from 'lucide-react';
import type { ReactElement } from 'react';
import { Panel } from '../../ui/Page';
import { saveFile } from '../../ui/saveFile';

const LANGUAGES = { bash, matlab, python, typescript };
export type Language = keyof typeof LANGUAGES;
for (const [name, grammar] of Object.entries(LANGUAGES)) highlighter.registerLanguage(name, grammar);

const FEEDBACK_MS = 2000;
const COLOURS: SystemStyleObject = {
  '& .hljs-comment': { color: 'fg.muted' },
  '& .hljs-string': { color: 'green.fg' },
  '& .hljs-subst': { color: 'fg' },
  '& :is(.hljs-keyword, .hljs-literal)': { color: 'purple.fg' },
  '& :is(.hljs-number, .hljs-title)': { color: 'brand.fg' },
};

export function CodeListing({
  file,
  language,
  code,
}: {
  file: string;
  language: Language;
  code: string;
}): ReactElement {
  return (
    <Panel overflow="hidden">
      <Flex align="center" gap="2" ps="4" pe="2" py="2" borderBottomWidth="1px">
        <Text fontFamily="mono" fontSize="xs" truncate>
          {file}
        </Text>
        <Spacer />
        <Button size="xs" variant="ghost" onClick={() => saveFile(new Blob([code]), file)}>
          <Download /> Download
        </Button>
        <Clipboard.Root value={code} timeout={FEEDBACK_MS}>
          <Clipboard.Trigger asChild aria-label="">
            <Button size="xs" variant="outline" w="24" aria-live="polite">
              <Clipboard.Indicator />
              <Clipboard.CopyText copied="Copied!">Copy</Clipboard.CopyText>
            </Button>
          </Clipboard.Trigger>
        </Clipboard.Root>
      </Flex>
      <Box
        as="pre"
        tabIndex={0}
        p="4"
        overflowX="auto"
        fontFamily="mono"
        fontSize="xs"
        lineHeight="tall"
        focusVisibleRing="inside"
        css={COLOURS}
        // The highlighter escapes the code.
        dangerouslySetInnerHTML={{ __html: highlighter.highlight(code, { language }).value }}
      />
    </Panel>
  );
}
