import { linter, lintGutter, type Diagnostic } from '@codemirror/lint';
import { EditorState } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useAtomValue, useStore, type createStore } from 'jotai';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { TextMark } from '../../../formats/nsfsim/editing/textMarks';
import { Loading } from '../../ui/states';
import { awaitCheckAtom, draftAtom } from './atoms';
import { codeSetup } from './codeSetup';
import { inputWorker, writeDraft } from './inputWorker';
import { applyJsonAtom, draftInJsonAtom, jsonProblemAtom, typedJsonAtom } from './jsonAtoms';

type Store = ReturnType<typeof createStore>;

/** The pause in typing after which the text is read [ms]. */
const TYPING_PAUSE = 300;

function toDiagnostic({ meant, ...mark }: TextMark): Diagnostic {
  const rename = (view: EditorView, from: number, to: number): void =>
    view.dispatch({ changes: { from, to, insert: `"${meant}"` } });
  return { ...mark, actions: meant ? [{ name: `Rename to ${meant}`, apply: rename }] : [] };
}

async function diagnose(store: Store, { doc }: EditorState): Promise<Diagnostic[]> {
  if (!(await store.set(applyJsonAtom))) {
    const { span = { from: 0, to: 0 }, message } = store.get(jsonProblemAtom)!;
    return [{ ...span, severity: 'error', message }];
  }
  const check = await store.set(awaitCheckAtom);
  if (!check || check.issues.length + check.warnings.length === 0) return [];
  return (await inputWorker().markText(doc.toString(), check.issues)).map(toDiagnostic);
}

function stateOf(store: Store, doc: string): EditorState {
  return EditorState.create({
    doc,
    extensions: [
      codeSetup('Input JSON'),
      lintGutter(),
      linter((view) => diagnose(store, view.state), { delay: TYPING_PAUSE }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && store.set(typedJsonAtom, state.doc),
      ),
    ],
  });
}

/** Fills its positioned parent with the draft as text, whose errors are marked in place. */
export default function JsonEditor(): ReactElement {
  const store = useStore();
  const draft = useAtomValue(draftAtom);
  const draftInJson = useAtomValue(draftInJsonAtom);
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const [hasText, setHasText] = useState(() => store.get(typedJsonAtom) !== null);

  useEffect(() => {
    // Text that did not parse is still there after a reload.
    const typed = store.get(typedJsonAtom);
    store.set(draftInJsonAtom, typed && store.get(draftAtom));
    const view = new EditorView({
      parent: parent.current!,
      ...(typed && { state: stateOf(store, typed.toString()) }),
    });
    editor.current = view;
    return () => {
      view.destroy();
      // The page may be left within the pause after typing.
      void store.set(applyJsonAtom);
    };
  }, [store]);

  useEffect(() => {
    if (!draft || draft === store.get(draftInJsonAtom)) return;
    let isWanted = true;
    void writeDraft(draft).then((text) => {
      if (!isWanted) return;
      editor.current!.setState(stateOf(store, text));
      store.set(typedJsonAtom, null);
      store.set(jsonProblemAtom, null);
      store.set(draftInJsonAtom, draft);
      setHasText(true);
    });
    return () => void (isWanted = false);
  }, [store, draft, draftInJson]);

  return (
    <>
      {!hasText && <Loading />}
      <div
        ref={parent}
        style={{ position: 'absolute', inset: 0, visibility: hasText ? undefined : 'hidden' }}
      />
    </>
  );
}
