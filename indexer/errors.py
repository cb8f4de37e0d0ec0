"""Errors whose message is meant for the user, and so need no traceback."""


class IndexerError(Exception):
    """Something that the user can put right. The message names the cause."""


class UnreadableVideoError(IndexerError):
    """A fault of one file. The message is stored and logged, so it never quotes the path."""


class NotVideoError(UnreadableVideoError):
    """A sound file of another kind, such as a DICOM still. Nothing is wrong with it, so it is passed over."""


class UnsupportedVideoError(UnreadableVideoError):
    """The file certainly holds video, so it is reported whatever its name is."""


class TransientError(IndexerError):
    """A fault that another attempt may not meet. Its message quotes no path either."""


class DecoderLostError(TransientError):
    """The decoder process crashed, or hung and was killed."""


class DecoderBugError(TransientError):
    """The decoder process raised an unexpected exception. The file is not to blame, so it is not set aside."""


class OutOfSpaceError(IndexerError):
    """Going on would fill the database's disk."""


class ForbiddenError(IndexerError):
    """The user's role and grants do not allow what they asked for."""


class TooManyAttemptsError(IndexerError):
    """Too many passwords were tried in a short time."""
