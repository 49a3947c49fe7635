// Resistivities [Ω·m], for parts that state none.

/** Of copper that fills 70 % of a winding pack. */
export const WINDING_RESISTIVITY = 1.7e-8 / 0.7;
export const STAINLESS_STEEL = 7.4e-7;
