"""The typeface of the PDFs and the pictures. Those built into PDF know no Ł, Ş or Д."""

import fontpkg

REGULAR, BOLD = (str(fontpkg.path("Fira Sans", weight=weight)) for weight in (400, 600))
