export { ForgotPasswordPage, ResetPasswordPage } from './PasswordPages';
export { LandingPage } from './LandingPage';
export { LoginPage } from './LoginPage';
export { RegisterPage } from './RegisterPage';
export { UserMenu } from './UserMenu';
export { VerifyPage } from './VerifyPage';
export { loginAddress } from './destination';
