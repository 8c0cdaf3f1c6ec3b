"""The system's print dialog, without the choices that would part a front from its back."""

from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QWidget

# On Linux, the typed list of pages and the odd or even pages go straight to CUPS, and we are told
# "all pages". "Pages from … to …" does come to us, and stays. These are Qt's names for the parts.
_PARTS_THAT_CUPS_READS = ("pagesRadioButton", "pagesLineEdit", "pageSetLabel", "pageSetCombo")


def make_print_dialog(printer: QPrinter, parent: QWidget) -> QPrintDialog:
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintToFile, False)
    # Hiding each is not enough, since Qt shows some of them again as the dialog opens.
    out_of_sight = QWidget(dialog)
    out_of_sight.hide()
    for name in _PARTS_THAT_CUPS_READS:
        if part := dialog.findChild(QWidget, name):
            part.setParent(out_of_sight)
    return dialog
