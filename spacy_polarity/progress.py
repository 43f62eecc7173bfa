"""Progress bars for long steps."""

from functools import partial

from tqdm import tqdm

# A step that ends within two seconds shows nothing.
progress = partial(tqdm, delay=2, mininterval=1, leave=False)
