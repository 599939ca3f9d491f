import io

from python_calamine import CalamineWorkbook


def sheets(data):
    """Read an exported workbook back, with another library than the one that wrote it."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }
