import { createContext, use } from 'react';
import { graphSettings, type GraphStyle } from '../../../graphs/graphSettings';

/** Read from the preferences once, for all cards. */
export const StyleContext = createContext<GraphStyle>(graphSettings.schema.parse({}));

export const useGraphStyle = (): GraphStyle => use(StyleContext);
