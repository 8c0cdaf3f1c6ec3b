from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """The layers' contracts see only packages. Imports for type checking count here too."""
    graph = grimp.build_graph("designer", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # It raises an error that names the circle.
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("designer.storage.formats.codec") < order.index(
        "designer.storage.formats.style_file"
    )
