cardhall::python_module!(oh_hell_engine, cardhall::App::new().game(oh_hell::definition()));
