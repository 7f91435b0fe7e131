"""A trainable string transducer, for both projection and inflection."""
