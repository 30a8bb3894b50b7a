import pytest

from languages import catalogues
from tools.messages import extracting, pseudo
from web import static_files


@pytest.fixture(scope="session")
def template():
    return extracting.template()


@pytest.fixture(scope="session")
def _pseudo_folder(template, tmp_path_factory):
    pseudo.write(template, folder := tmp_path_factory.mktemp("catalogues"))
    return folder


@pytest.fixture
def _pseudo(_pseudo_folder, settings):
    """Offers the pseudo-language, and no other but English."""
    settings.CATALOGUE_FOLDERS = [_pseudo_folder]
    _forget()
    yield
    _forget()


def _forget():
    for remembered in catalogues.sources, static_files.files, static_files.version:
        remembered.cache_clear()
