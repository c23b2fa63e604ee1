//! Throw-away games for training and search.
