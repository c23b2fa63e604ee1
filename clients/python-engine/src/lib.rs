cardhall::python_module!(cardhall_engine, cardhall::App::new());
