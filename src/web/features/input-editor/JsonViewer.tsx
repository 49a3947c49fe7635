import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useRef, type ReactElement } from 'react';
import { codeSetup } from './codeSetup';

/** Fills its parent with JSON of any length, to read and search. */
export default function JsonViewer({ text, label }: { text: string; label: string }): ReactElement {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const view = new EditorView({
      doc: text,
      extensions: [codeSetup(label), EditorState.readOnly.of(true)],
      parent: parent.current!,
    });
    return () => view.destroy();
  }, [text, label]);
  return <div ref={parent} style={{ height: '100%' }} />;
}
