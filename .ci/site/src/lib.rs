gamebench_session::site!([gamebench_connect4::game()]);
