/// Options as they are with no flag and no environment variable.
pub fn defaults<T: clap::Args>() -> T {
    let command = T::augment_args(clap::Command::new("defaults")).mut_args(|option| option.env(None));
    T::from_arg_matches(&command.get_matches_from(["defaults"])).expect("every option has a default")
}
